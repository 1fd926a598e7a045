"""Staff log in with the campus's own account, by OpenID Connect."""
