"""The review page: a whole site's English, Korean and findings, as one HTML document."""
