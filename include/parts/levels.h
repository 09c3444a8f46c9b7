/* ---- Levels ---- */
