"""Journey: tick-scale combat."""
