"""OpenD20: the ten-tick countdown."""
