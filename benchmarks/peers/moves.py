"""Checking a Scrabble move in plain Python. It trusts the job's form, and gives no reason for a refusal."""

from lexmill.games.scrabble.rules.tiles import tile_set

TILES = tile_set("english")
VALUES = {letter.upper(): value for letter, value in TILES.values.items()} | dict.fromkeys(TILES.values, 0)
FACTORS = {".": (1, 1), "d": (2, 1), "t": (3, 1), "D": (1, 2), "T": (1, 3)}
ILLEGAL = {"valid": False, "score": None}


class Referee:
    def __init__(self, words: list[str]) -> None:
        self._words = {word.upper() for word in words}

    def check(self, job: dict) -> dict:
        at, word, rack, cells = job["at"], job["word"], job["rack"], "".join(job["board"])
        is_across = at[0].isdigit()
        number, letter = int(at[:-1] if is_across else at[1:]) - 1, ord(at[-1] if is_across else at[0]) - ord("A")
        line, start, along, sideways = (number, letter, 1, 15) if is_across else (letter, number, 15, 1)
        own, end = cells[line * sideways :: along][:15], start + len(word)
        if end > 15 or own[start - 1 : start].isalpha() or own[end : end + 1].isalpha():
            return ILLEGAL
        score = crossing_score = played = 0
        factor, formed, is_joined = 1, [word], False
        for place, tile in enumerate(word, start):
            if own[place] != ".":
                if own[place] != tile:
                    return ILLEGAL
                score, is_joined = score + VALUES[tile], True
                continue
            if (drawn := "?" if tile.islower() else tile) not in rack:
                return ILLEGAL
            rack, played = rack.replace(drawn, "", 1), played + 1
            of_letter, of_word = FACTORS[TILES.premiums[line][place]]  # the board is the same both ways
            score, factor = score + VALUES[tile] * of_letter, factor * of_word
            crossing = cells[place * along :: sideways][:15]
            before, after = crossing[:line].rpartition(".")[2], crossing[line + 1 :].partition(".")[0]
            if before or after:
                formed.append(before + tile + after)
                crossing_score += (sum(map(VALUES.get, before + after)) + VALUES[tile] * of_letter) * of_word
            is_joined = is_joined or bool(before or after) or line == place == 7
        if not (played and is_joined and self._words.issuperset(map(str.upper, formed))):
            return ILLEGAL
        return {
            "valid": True,
            "score": score * factor + crossing_score + TILES.bingo_bonus * (played == 7),
            "formed": formed,
        }
