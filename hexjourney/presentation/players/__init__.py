"""What the players may see. Each field is copied in by name, so anything new is secret until it is added here."""
