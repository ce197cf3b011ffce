"""What all travel shares, whatever the rulebook: parties, what they know and see, and the weather."""
