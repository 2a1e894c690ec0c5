"""A picture of a view."""

from referee.scene import Caption, Piece, Scene, Zone, Zones


def scene(view):
    cups = Zones("Cups", tuple(_cup(view, seat) for seat in view.seats))
    return Scene(((cups,), (Caption("Bid", (str(view.public.bid or "none yet"),)),)))


def _cup(view, seat):
    dice, faces = view.public.dice[seat], view.private_of(seat)
    if not dice or not faces:
        return Zone(seat, (Piece("die", face_down=True),) * dice)
    return Zone(seat, tuple(Piece(str(face), "white") for face in faces))
