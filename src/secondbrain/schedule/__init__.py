"""What happens by itself: the jobs, their runner, and the system's timer that starts it."""
