/* ---- Formats ---- */
