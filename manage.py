#!/usr/bin/env python3
from broncobot.cli import main

if __name__ == "__main__":
    main()
