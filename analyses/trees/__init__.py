"""Game trees and proofs: growing them, valuing them, and checking a stored proof."""
