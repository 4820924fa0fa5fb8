"""Telling the student where an answer, or a whole sitting, has left them."""

from collections import Counter

from flashquiz.messages import counted
from flashquiz.question.blocks import Strong, para
from flashquiz.render.terminal import GREEN, YELLOW
from flashquiz.study.history.attempts import Attempt
from flashquiz.study.schedule.memory import AGAIN, HARD
from flashquiz.study.schedule.skills import Skill
from flashquiz.study.sitting import Sitting
from flashquiz.study.terminal.voice import say, show


def named(skill: Skill) -> str:
    return f"{skill.name} level {skill.level}" if skill.level else skill.name


def tell_news(sitting: Sitting, was_passed: bool) -> None:
    """After an answer: a skill is passed, or is put to rest."""
    turn, attempt, _, sequel = sitting.done[-1]
    levels = sitting.levels
    if not (attempt and (skill := levels.skills.get(turn.key))) or sitting.only:
        return
    if levels.is_passed(skill) and not was_passed:
        above = next((each for each in levels.cards if levels.below(each) == skill), None)
        opens = f" Level {above.level} is open." if above and not sitting.standing.all_open else ""
        say(f"You have passed {named(skill)}.{opens}", GREEN)
    elif attempt.grade == AGAIN and turn.reason != "easier" and sitting.is_resting(turn.key):
        rest = "for this sitting" if sitting.manner.practice else "until tomorrow"
        easier = " First, one from the level below." if sequel else ""
        say(f"That is enough of {named(skill)}: it rests {rest}.{easier}", YELLOW)


def sum_up(sitting: Sitting) -> None:
    answers = sitting.answers
    if not answers:
        show((para("No answers were given."),))
        return
    firsts = {turn.number: attempt for turn, attempt in reversed(answers) if turn.reason != "easier"}.values()
    right = [attempt for attempt in firsts if attempt.grade != AGAIN]
    helped = sum(map(_was_helped, right))
    also = f", and {helped} right with help" if helped else ""
    minutes = round(sum(attempt.seconds or 0 for _, attempt in answers) / 60)
    spent = counted(minutes, "minute") if minutes else "under a minute"
    score = Strong(f"{len(right) - helped} of {len(firsts)} right first time{also}. ")
    show((para(score, f"{counted(len(answers), 'answer')} saved, in {spent}."),))
    if sitting.is_out_of_time:
        say("Your time is up.")
    for advice, count in Counter(attempt.advice for _, attempt in answers if attempt.advice).most_common(3):
        say(f"Likely slip ({count} times): {advice}" if count > 1 else f"Likely slip: {advice}", mark="•")


def _was_helped(attempt: Attempt) -> bool:
    """By a hint, a lesson, or a second try at a step. Hard alone may be the student's own grade."""
    return bool(attempt.hints or (attempt.grade == HARD and (attempt.guided or attempt.checkpoints)))
