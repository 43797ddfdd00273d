"""What an acceptable translation is: protected text, and the checks."""
