"""Slow, plain versions of the ladder solvers. They share no code with the real ones."""


def are_neighbors(one, other):
    return len(one) == len(other) and sum(a != b for a, b in zip(one, other, strict=True)) == 1


def obstacle(words, start, end):
    if len(start) != len(end):
        return "different_lengths"
    if start not in words:
        return "start_not_a_word"
    return None if end in words else "end_not_a_word"


def shortest_ladders(words, start, end, avoid=()):
    """All of them, in alphabetical order."""
    if obstacle(words, start, end):
        return []
    unseen = (set(words) - set(avoid) | {end}) - {start}
    ladders = [[start]]
    while ladders and not any(ladder[-1] == end for ladder in ladders):
        ladders = [[*ladder, word] for ladder in ladders for word in unseen if are_neighbors(ladder[-1], word)]
        unseen -= {ladder[-1] for ladder in ladders}
    return sorted(ladder for ladder in ladders if ladder[-1] == end)


def ladder_result(words, start, end, ladder):
    reason = None if ladder else obstacle(words, start, end) or "not_connected"
    steps = len(ladder) - 1 if ladder else None
    return {"start": start, "end": end, "ladder": ladder, "steps": steps, "reason": reason}


def neighbors(words, word):
    """By changed place, then by letter."""
    near = [other for other in words if are_neighbors(word, other)]
    return sorted(near, key=lambda other: ([a == b for a, b in zip(word, other, strict=True)].index(False), other))


def first_ladder(words, start, end, avoid=()):
    seen = set(avoid) - {end}

    def onward(word):
        seen.add(word)
        if word == end:
            return [word]
        for other in neighbors(words, word):
            if other not in seen and (rest := onward(other)):
                return [word, *rest]
        return []

    return [] if obstacle(words, start, end) else onward(start)


def distances(words, root):
    found, level = {root: 0}, [root]
    for word in level:
        for other in neighbors(words, word):
            if other not in found:
                found[other] = found[word] + 1
                level.append(other)
    return found


def components(words):
    groups = {tuple(sorted(distances(words, word))) for word in words}
    return sorted(map(list, groups), key=lambda group: (-len(group), group))


def first_fault(words, ladder, start, end):
    faults = [(0, 0, "empty")] if not ladder else []
    for index, word in enumerate(ladder):
        checks = {
            "wrong_start": index == 0 and start not in (None, word),
            "not_a_word": word not in words,
            "not_one_step": index > 0 and not are_neighbors(ladder[index - 1], word),
            "wrong_end": index == len(ladder) - 1 and end not in (None, word),
        }
        faults += [(index, rank, reason) for rank, reason in enumerate(checks) if checks[reason]]
    index, _, reason = min(faults, default=(None, None, None))
    first, last = start or (ladder or [""])[0], end or (ladder or [""])[-1]
    par = distances(words, first).get(last) if first in words else None
    return {"valid": not faults, "index": index, "reason": reason, "steps": max(len(ladder) - 1, 0), "par": par}


def most_familiar(ladders, counts, offensive=()):
    """The first of those with the fewest offensive words, and of those the least sum of squared ranks."""

    def cost(ladder):
        ranks = [sum(count >= counts[word] for count in counts.values()) for word in ladder]
        return sum(word in offensive for word in ladder), sum(rank * rank for rank in ranks)

    return min(ladders, key=cost, default=[])


def most_disjoint(pairs):
    """The size of the largest set of pairs that have no word in common."""
    if not pairs:
        return 0
    word = pairs[0][0]
    rest = [pair for pair in pairs if word not in pair]
    with_it = (
        1 + most_disjoint([other for other in rest if not set(other) & set(pair)]) for pair in pairs if word in pair
    )
    return max(most_disjoint(rest), *with_it)
