/* ---- Sequences ---- */
