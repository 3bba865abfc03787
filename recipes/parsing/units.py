"""Kitchen units, and their spellings in English, German and French."""

_SPELLINGS = {
    "tsp": "teaspoon, teaspoonful, tsp, tspn, ts, tl, teelöffel, cuillère à café, "
    "cuillères à café, cuillere a cafe, cuillère à thé, c à café, c à c, càc, cac",
    "tbsp": "tablespoon, tablespoonful, tbsp, tbs, tbl, tblsp, tb, el, esslöffel, eßlöffel, "
    "cuillère à soupe, cuillères à soupe, cuillere a soupe, c à soupe, c à s, càs",
    "dessertspoon": "dessertspoon, dessert spoon, dsp",
    "cup": "cup, cupful, c, tasse, tassen",
    "fl oz": "fl oz, floz, fluid ounce, fluid oz, fl ounce",
    "pint": "pint, pt",
    "quart": "quart, qt",
    "gallon": "gallon, gal",
    "ml": "ml, milliliter, millilitre, cc",
    "cl": "cl, centiliter, centilitre",
    "dl": "dl, deciliter, decilitre",
    "l": "l, liter, litre, ltr",
    "mg": "mg, milligram",
    "g": "g, gr, gm, gram, gramme, gramm",
    "kg": "kg, kilo, kilogram, kilogramme, kilogramm",
    "oz": "oz, ounce",
    "lb": "lb, pound",
    "inch": "inch, inches",
    "cm": "cm, centimeter, centimetre",
    "pinch": "pinch, pinches, prise, prisen, pincée, msp, messerspitze",
    "dash": "dash, dashes, spritzer",
    "splash": "splash, splashes, schuss",
    "drop": "drop, tropfen, goutte",
    "handful": "handful, handvoll, poignée",
    "can": "can, tin, dose, dosen, boîte, boite",
    "jar": "jar, glas, gläser, bocal",
    "bottle": "bottle, flasche, flaschen, bouteille",
    "package": "package, pkg, packet, pkt, pack, sachet, paquet, päckchen, packung, pck, paket",
    "envelope": "envelope",
    "box": "box, boxes",
    "bag": "bag, beutel",
    "carton": "carton",
    "container": "container, tub, becher",
    "bunch": "bunch, bunches, bund, botte",
    "sprig": "sprig, zweig, zweige, brin",
    "stalk": "stalk, stange, stangen, stiel, stiele",
    "head": "head, kopf",
    "ear": "ear",
    "clove": "clove, zehe, zehen, gousse",
    "slice": "slice, rasher, scheibe, scheiben, tranche",
    "piece": "piece, pc, stück, stk, morceau, morceaux",
    "stick": "stick",
    "sheet": "sheet, blatt",
    "block": "block",
    "knob": "knob",
    "scoop": "scoop",
    "loaf": "loaf, loaves",
}

_UNITS = {
    spelling + ending: unit
    for unit, spellings in _SPELLINGS.items()
    for spelling in spellings.split(", ")
    for ending in (("", "s") if len(spelling) > 1 else ("",))
} | {"T": "tbsp", "t": "tsp"}

# The first words of spellings that have several.
OPENING_WORDS = frozenset(spelling.split()[0] for spelling in _UNITS if " " in spelling)


def unit_named(spelling: str) -> str | None:
    """The canonical unit for a spelling without full stops. Only T and t differ by case."""
    return _UNITS.get(spelling) or _UNITS.get(spelling.lower())
