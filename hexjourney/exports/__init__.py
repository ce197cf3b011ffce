"""Every way out of the app: pictures, print, text and other programs' formats."""
