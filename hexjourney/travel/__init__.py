"""What all travel shares, whatever the rulebook: parties, their clock, what they know and see, and the weather."""
