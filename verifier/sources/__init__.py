"""Find answer files, decode them and count their bytes."""
