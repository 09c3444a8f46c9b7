/* ---- Textbook ---- */
