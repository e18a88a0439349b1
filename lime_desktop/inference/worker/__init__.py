"""The child process in which models run. Started as a program, never imported."""
