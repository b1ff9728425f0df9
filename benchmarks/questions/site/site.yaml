# Marks this folder as a journal; without it, forklore finds the one at the top of the repository.
title: Invented journal for recall questions
