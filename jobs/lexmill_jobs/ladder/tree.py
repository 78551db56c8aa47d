"""The kind `ladder.tree`."""

from lexmill.errors import ErrorCode, JobError
from lexmill.games.ladder.tree import TreeJob
from lexmill.text.phrasing import quote
from lexmill_jobs.answers import one_by_one, written_by
from lexmill_jobs.ladder.breadth_first import Search, begin_search, search_space
from lexmill_jobs.ladder.crowding import unless_crowded
from lexmill_jobs.ladder.graph import NeighborGraph, neighbor_graph
from lexmill_jobs.ladder.spread import ANY_DISTANCE, spread
from lexmill_jobs.lexicon.finder import Lexicon
from lexmill_jobs.lexicon.lengths import words_by_length
from lexmill_jobs.lexicon.table import NO_WORD, WordTable, number_of, word_table
from lexmill_jobs.native.arrays import Bytes, Int32Array
from lexmill_jobs.native.compiling import kernel
from lexmill_jobs.native.intrinsics import put
from lexmill_jobs.native.json_writer import close_list, put_int, put_text


@unless_crowded(lambda job: len(job.word))
@one_by_one
def solve(job: TreeJob, lexicon: Lexicon) -> bytes:
    table, graph = word_table(lexicon), neighbor_graph(lexicon)
    root = number_of(table, job.word)
    if root == NO_WORD:
        raise JobError(ErrorCode.INVALID_JOB, f"word: {quote(job.word)} is not in the lexicon {lexicon.name}")
    words = words_by_length(lexicon).of(len(job.word))
    return written_by(write_tree, table, graph, search_space(len(graph.word_of)), words, root)


@kernel
def write_tree(out: Bytes, table: WordTable, graph: NeighborGraph, search: Search, words: Int32Array, root: int) -> int:
    place_of = search.forward
    parents = search.path
    at = put(out, 0, '{"nodes":[')
    for place in range(len(words)):
        at = put_text(out, at, table.texts, words[place])
        at = put(out, at, ",")
        place_of[graph.node_of[words[place]]] = place
        parents[place] = -1
    begin_search(search)
    for reached in range(spread(graph, search, graph.node_of[root], ANY_DISTANCE)):
        parents[place_of[search.backward[reached]]] = place_of[search.came_from[reached]]
    at = close_list(out, at)
    at = put(out, at, ',"parents":[')
    for parent in parents[: len(words)]:
        at = put_int(out, at, parent)
        at = put(out, at, ",")
    at = close_list(out, at)
    return put(out, at, "}")
