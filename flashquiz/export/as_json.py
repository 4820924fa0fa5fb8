"""A solved problem as JSON."""

from flashquiz.question.model import Mistake, Question
from flashquiz.question.solution import worked_steps
from flashquiz.render.markdown import to_markdown


def problem_json(kind: str, question: Question) -> dict[str, object]:
    return {
        "kind": kind,
        "given": question.given,
        "prompt": to_markdown(question.wording).strip(),
        "steps": [to_markdown(step).strip() for step in worked_steps(question)],
        "answers": [answer.to_json() for answer in question.answers],
        "checkpoints": [each.to_json() | {"marks": each.marks, "hint": each.hint} for each in question.checkpoints],
        "mistakes": [_mistake(question, mistake) for mistake in question.mistakes],
    } | ({"code": question.code} if question.code else {})


def _mistake(question: Question, mistake: Mistake) -> dict[str, object]:
    value = question.slipped(mistake).to_json()["value"]
    return {"value": value, "say": mistake.say, "slip": mistake.slip, "label": mistake.label}
