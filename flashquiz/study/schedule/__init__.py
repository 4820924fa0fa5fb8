"""What to ask when: FSRS, the plan for a day, exams and practice."""
