"""Takes a whole row for one number, and so raises ValueError."""

print(int(input()))
