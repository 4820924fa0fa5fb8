"""A problem's explanation as HTML. The script takes hints from its sections, and folds them."""

from flashquiz.question import solution
from flashquiz.question.model import Question
from flashquiz.render.html import Host, html


def explanation(question: Question, host: Host) -> str:
    sections = [f"<section>{html(step, host)}</section>" for step in solution.worked_steps(question)]
    if mistakes := solution.mistake_blocks(question):
        sections.append(f'<section class="mistakes">{html(mistakes, host)}</section>')
    if question.note:
        sections.append(f"<section>{html(question.note, host)}</section>")
    return "".join(sections)
