"""What is asked, what is answered and the verdict on it. Nothing here imports Qt."""
