"""What comes before the pages: unlocking, the recovery key, and the welcome."""
