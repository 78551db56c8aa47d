"""Slow, plain versions of equity, endgames and whole games. They take the moves of a position as given."""

import itertools
import random
from collections import Counter
from functools import cache

import lexmill
from lexmill.games.scrabble.rules.board import EMPTY_BOARD, parse_place, play, write_cgp
from lexmill.games.scrabble.rules.tiles import tile_set

TILES = tile_set("english")
FULL_BAG = [*(letter.upper() for letter in TILES.alphabet for _ in range(TILES.counts[letter])), "?", "?"]
WORDS = "common"


def in_order(tiles):
    return "".join(sorted(tiles, key=lambda tile: (tile == "?", tile)))


def face(rack, tiles=TILES):
    return sum(tiles.values.get(tile.lower(), 0) for tile in rack)


def by_equity(moves, rack, unseen, leaves, tiles):
    """`moves` are those by score, and `leaves` are by their tiles in order."""
    if len(unseen) >= 14:
        sets = {in_order(used) for size in range(len(rack)) for used in itertools.combinations(rack, size + 1)}
        moves = moves + [
            {"at": None, "word": word, "score": 0, "leave": in_order((Counter(rack) - Counter(word)).elements())}
            for word in sorted(sets, key=lambda word: word.replace("?", "\uffff"))
        ]

    def equity(move):
        if len(unseen) > 7:
            return round(move["score"] + leaves.get(move["leave"], 0), 3)
        return move["score"] + (-2 * face(move["leave"], tiles) if move["leave"] else 2 * face(unseen, tiles))

    def order(move):
        place = move["at"] and parse_place(move["at"])
        return -move["equity"], (place.is_down, place.row, place.col, move["word"]) if place else (2,)

    return sorted(({**move, "equity": equity(move)} for move in moves), key=order)


def moves_of(board, rack, limit=None, rank="score"):
    job = {"kind": "scrabble.moves", "cgp": write_cgp(board, rack), "limit": limit, "rank": rank}
    return lexmill.solve(job, lexicon=WORDS).result.moves


def laid(board, move):
    return play(board, parse_place(move.at), move.word) if move.at else board


@cache
def best_value(board, rack, other, after_pass=False):
    values = [face(other) - face(rack) if after_pass else -best_value(board, other, rack, True)]
    for move in moves_of(board, rack):
        values.append(
            move.score + (-best_value(laid(board, move), other, move.leave) if move.leave else 2 * face(other))
        )
    return max(values)


def late_position(seed, most_tiles):
    """A board, two racks and a bag, from a game in which short words are played until only so many tiles are left."""
    chance = random.Random(seed)
    while True:
        bag, board = chance.sample(FULL_BAG, len(FULL_BAG)), EMPTY_BOARD
        rack, other = ("".join(bag.pop() for _ in range(7)) for _ in range(2))
        while other and (moves := moves_of(board, rack, limit=20)):
            if len(bag) + len(rack + other) <= most_tiles:
                return board, in_order(rack), in_order(other), bag
            move = chance.choice(moves) if len(bag) > 7 else max(moves, key=lambda move: len(move.leave))
            drawn = "".join(bag.pop() for _ in range(min(7 - len(move.leave), len(bag))))
            board, rack, other = laid(board, move), other, move.leave + drawn


class Game:
    """It draws as Lexmill does, by SplitMix64 from a bag that begins in order."""

    def __init__(self, seed, starter):
        self.state, self.bag, self.board = self.mixed(seed), list(FULL_BAG), EMPTY_BOARD
        self.racks, self.scores, self.turn = ["", ""], [0, 0], starter
        self.draw(starter)
        self.draw(1 - starter)

    @staticmethod
    def mixed(bits):
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            bits = (bits ^ (bits >> shift)) * factor % 2**64
        return bits

    def draw(self, player):
        while self.bag and len(self.racks[player]) < 7:
            self.state = (self.state + 0x9E3779B97F4A7C15) % 2**64
            place = (self.mixed(self.state) >> 1) % len(self.bag)
            self.racks[player] += self.bag[place]
            self.bag[place] = self.bag[-1]
            self.bag.pop()

    def play_out(self, ranks):
        passes = scoreless = 0
        while passes < 2 and scoreless < 6:
            player, rack = self.turn, in_order(self.racks[self.turn])
            move = next(iter(moves_of(self.board, rack, 1, ranks[player])), None)
            put_back = (rack if len(self.bag) >= 7 else "") if move is None else "" if move.at else move.word
            self.racks[player] = move.leave if move else "" if put_back else rack
            self.draw(player)
            self.bag += put_back
            self.board, self.turn = laid(self.board, move) if move else self.board, 1 - player
            self.scores[player] += move.score if move else 0
            passes, scoreless = 0 if move or put_back else passes + 1, 0 if move and move.at else scoreless + 1
            if not self.racks[player]:
                self.scores[player] += 2 * face(self.racks[1 - player])
                return self.scores
        return [score - face(rack) for score, rack in zip(self.scores, self.racks, strict=True)]
