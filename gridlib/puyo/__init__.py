"""Puyo Puyo (BOJ 11559)."""

from gridlib.puyo.game import play

__all__ = ["play"]
