/* ---- Checkpoints ---- */
