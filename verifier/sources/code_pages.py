"""Golfing languages whose 256 characters count as one byte each."""

CODE_PAGE_BY_EXTENSION = {".jelly": "jelly", ".vy": "vyxal", ".05ab1e": "05ab1e", ".abe": "05ab1e", ".osabie": "05ab1e"}

# Every code page contains these. Jelly reads a line feed as its ¶.
COMMON_CHARACTERS = "\n" + "".join(map(chr, range(ord(" "), ord("~") + 1)))
CHARACTERS_BY_CODE_PAGE = {
    # From jelly/interpreter.py in DennisMitchell/jellylanguage.
    "jelly": (
        "¡¢£¤¥¦©¬®µ½¿€ÆÇÐÑ×ØŒÞßæçðıȷñ÷øœþ¶°¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ƁƇƊƑƓƘ"
        "ⱮƝƤƬƲȤɓƈɗƒɠɦƙɱɲƥʠɼʂƭʋȥẠḄḌẸḤỊḲḶṂṆỌṚṢṬỤṾẈỴẒȦḂĊḊĖḞĠḢİĿṀṄȮ"
        "ṖṘṠṪẆẊẎŻạḅḍẹḥịḳḷṃṇọṛṣṭ§Äẉỵẓȧḃċḋėḟġḣŀṁṅȯṗṙṡṫẇẋẏż«»‘’“”"
    ),
    # Version 2, from vyxal/encoding.py in Vyxal/Vyxal.
    "vyxal": (
        "λƛ¬∧⟑∨⟇÷×«»°•ß†€½∆ø↔¢⌐æʀʁɾɽÞƈ∞¨↑↓∴∵›‹∷¤ð→←βτȧḃċḋėḟġḣḭŀ"
        "ṁṅȯṗṙṡṫẇẋẏż√⟨⟩‛₀₁₂₃₄₅₆₇₈¶⁋§ε¡∑¦≈µȦḂĊḊĖḞĠḢİĿṀṄȮṖṘṠṪẆẊẎŻ"
        "₌₍⁰¹²∇⌈⌊¯±₴…□↳↲⋏⋎꘍ꜝ℅≤≥≠⁼ƒɖ∪∩⊍£¥⇧⇩ǍǎǏǐǑǒǓǔ⁽‡≬⁺↵⅛¼¾Π„‟"
    ),
    # From lib/reading/codepage.ex in Adriandmen/05AB1E.
    "05ab1e": (
        "ǝʒαβγδεζηθвимнтΓΔΘιΣΩ≠∊∍∞₁₂₃₄₅₆Ƶ€Λ‚ƒ„…†‡ˆ‰Š‹ŒĆŽƶĀ‘’“”•"
        "–—˜™š›œćžŸā¡¢£¤¥¦§¨©ª«¬λ®¯°±²³´µ¶·¸¹º»¼½¾¿ÀÁÂÃÄÅÆÇÈÉÊË"
        "ÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ"
    ),
}


def count_code_page_bytes(code: bytes, extension: str) -> int | None:
    """Return the size of `code` in the code page for `extension`, or None if no such page encodes it."""
    code_page = CODE_PAGE_BY_EXTENSION.get(extension.lower())
    if code_page is None:
        return None
    text = code.decode(errors="replace")  # no code page contains the replacement character
    return len(text) if set(text) <= set(COMMON_CHARACTERS + CHARACTERS_BY_CODE_PAGE[code_page]) else None
