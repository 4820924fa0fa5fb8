"""The parts of a solved question as blocks, so that every output words them alike."""

from flashquiz.question.blocks import Block, Blocks, Bullets, Strong, para, titled
from flashquiz.question.diagnosis import first_wrong_answer, likeliest_first
from flashquiz.question.model import Question, Slip

FEWEST_SHOWN, MOST_SHOWN = 3, 4  # common wrong answers


def worked_steps(question: Question) -> list[Blocks]:
    """Given, To find and Formula, then the numbered steps."""
    approach = [titled(f"{step.title}.", step.body) for step in question.approach]
    return approach + [
        titled(f"Step {number}. {step.title}." if step.title else f"Step {number}.", step.body)
        for number, step in enumerate(question.steps, 1)
    ]


def method(question: Question) -> list[Blocks]:
    """From the formula on, for where the question itself is in view."""
    return worked_steps(question)[method_starts(question) :]


def method_starts(question: Question) -> int:
    return max(0, len(question.approach) - 1)


def answer_blocks(question: Question) -> Blocks:
    return tuple(block for answer in question.answers for block in answer.shown())


def mistake_blocks(question: Question) -> Blocks:
    """The likeliest wrong answers as a list with its title, or nothing if none is known."""
    listed: dict[str, Slip] = {}  # by the wrong answer
    for slip in likeliest_first(question):
        if len(listed) >= (MOST_SHOWN if slip.common else FEWEST_SHOWN):
            break
        if all(slip.name != other.name for other in listed.values()) and (found := first_wrong_answer(question, slip)):
            right, wrong = found
            lead = f"{right.label} = " if len(question.answers) > 1 else ""
            results = (lead + result for result in wrong.at_a_glance(right))
            if result := next((each for each in results if each not in listed), ""):
                listed[result] = slip
    items = tuple((para(Strong(f"{result}:"), " ", slip.say),) for result, slip in listed.items())
    return titled("Common wrong answers.", (Bullets(items),)) if items else ()


def full_solution(question: Question) -> Blocks:
    """The steps, the answer and the common wrong answers, without the prompt."""
    blocks: list[Block] = [block for step in worked_steps(question) for block in step]
    return (*blocks, *titled("Answer.", answer_blocks(question)), *mistake_blocks(question), *question.note)
