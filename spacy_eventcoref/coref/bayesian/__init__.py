"""The models of Bejan and Harabagiu (2010)."""
