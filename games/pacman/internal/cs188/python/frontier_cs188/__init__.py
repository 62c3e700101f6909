"""What Frontier runs beside the engine in a CS188 student's folder."""
