"""Icons of food, and of the cans it comes in."""

from sprite import KEY, Sprite, drawn


def biscuit() -> Sprite:
    return drawn("""
        ...yyyyY...
        .yyYYYYYYO.
        .yYYcdYYYO.
        yYYYdYYYcYO
        yYYYYYYYdYO
        yYcdYYYYYYO
        YYdYYYcdYOO
        .YYYYYdYOO.
        .OOYYYYOOd.
        ...OOOdd...
    """)


def berries() -> Sprite:
    s = Sprite(16, 14)
    s.stamp(7, 0, "....JJII. ..JIIHHG. .IHHGGG.. .HGG..... H........", KEY)
    s.stamp(2, 1, "JII.. .IHHG ..GG.", KEY)
    for x, y in ((3, 4), (8, 4), (0, 8), (11, 7), (5, 9)):
        s.stamp(x, y, ".OrR. OyrrR rrrrR rrrRR .RRR.", KEY)
    return s


def _can(top: str) -> Sprite:
    """A labelled can under a drawing of its top, which may take the first 12 rows."""
    s = Sprite(14, 24)
    body = """
        34544333332221
        H3544333332211
        HIJ443333322GG
        HIJIIHHHHHHGGG
        HIJIyyyyyyHGGG
        HIJyyyyOrrfGGG
        HIJyOrOrrRfGGG
        HIJyrrrrRyfGGG
        HIJyyRRRyffGGG
        HIJIyyyyffHGGG
        3IJIIHHHHHHGG1
        345IIHHHHHH221
        .454433333221.
        ...43333222...
    """
    s.stamp(0, 10, body, KEY)
    s.stamp(0, 0, top, KEY)
    return s


def _opened(inside: str) -> Sprite:
    """The can with its lid bent up, and four rows of whatever shows inside."""
    s = _can("""
        .....55554....
        ....5444443...
        ...544222443..
        ...542444243..
        ...444222433..
        ....3444332...
        ...55533444...
        .554......443.
        54..........43
        54..........32
        .554......443.
        ...55554444...
    """)
    s.stamp(2, 7, inside, KEY)
    return s


def bean_can() -> Sprite:
    return _can("""
        . . . . . .
        ...55555444...
        .554222222443.
        54244554443343
        54344421144432
        .554444444443.
        ...55554444...
    """)


def beans() -> Sprite:
    s = _opened(".OrYOrRYO. OYOrRYOrOr rOrYOrOYOR ..RrrRrr..")
    s.stamp(3, 6, ".YO..rO.", KEY)
    s.stamp(9, 11, "Or rR .R", KEY)
    return s


def empty_can() -> Sprite:
    s = _opened("..kkkkll.. kkkkkklmnn kkkkkklmnn ..kkkklm..")
    # Most of the label is torn off, which tells it from a full can when the top is buried.
    bare = """
        34544333332221
        34544333332221
        23433222221111
        34544333332221
        H4544333332221
        HI433222221111
        HIJ44333332221
        HIJy4333332221
        HIJIy322221111
        3IJIIH33332221
        345IIHH3332221
    """
    s.stamp(0, 11, bare, KEY)
    s.stamp(3, 11, "55554444", KEY)
    return s
