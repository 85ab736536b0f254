"""What the user can do: the action registry and the work behind its entries."""
