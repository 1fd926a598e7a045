from . import handoffs, mail, notices

__all__ = ["handoffs", "mail", "notices"]
