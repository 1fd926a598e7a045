"""Look-ups over the campus's records, one module a subject. `registry` lists them."""
