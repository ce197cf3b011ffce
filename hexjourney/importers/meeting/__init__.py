"""What an import does when it meets something that the GM already has."""
