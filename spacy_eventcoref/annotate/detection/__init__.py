"""The network behind `event_detector`."""
