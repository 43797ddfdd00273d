"""What an acceptable translation is: the glossary, protected text and the checks."""
