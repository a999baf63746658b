"""The bundled golfed answers: one folder a puzzle. They are data, and are never imported."""
