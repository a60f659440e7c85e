"""Firestorm (BOJ 20058)."""

from gridlib.firestorm.game import play

__all__ = ["play"]
