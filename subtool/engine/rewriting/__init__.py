"""The caption generator of Buet and Yvon 2021, and the gate between it and the search."""
