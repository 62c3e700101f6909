package tui

import (
	"context"
	"fmt"
	"io"

	"github.com/charmbracelet/x/ansi"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui/internal/quiz"
	"github.com/frontier/frontier/tui/internal/tour"
)

// Quiz asks up to count questions about the first seat's thinking. Where
// the setup names no layout, the problem follows from its seed.
func Quiz(game games.Game, s games.Setup, count int) (Screen, error) {
	fixture, err := prepareQuiz(game, s, count)
	if err != nil {
		return Screen{}, err
	}
	return Screen{quiz.New(fixture, count)}, nil
}

// PrintQuiz writes the same questions as plain text, and after them the answers.
func PrintQuiz(ctx context.Context, w io.Writer, game games.Game, s games.Setup, count int) error {
	fixture, err := prepareQuiz(game, s, count)
	if err != nil {
		return err
	}
	return quiz.Print(ctx, w, fixture, count)
}

// Exam asks for whole answers to the questions that a setup, as it was typed, and its seed give.
func Exam(game games.Game, asked games.Setup) Screen { return Screen{quiz.NewExam(game, asked)} }

func prepareQuiz(game games.Game, s games.Setup, count int) (*games.Fixture, error) {
	if count < 1 || count > quiz.Most {
		return nil, input.Errorf("a quiz has from 1 to %d questions, not %d", quiz.Most, count)
	}
	return quiz.Prepare(game, s)
}

// Tour is the guided tour. Which may name one of its lessons, or a file or a folder of others.
func Tour(catalog games.Catalog, which string) (Screen, error) {
	lessons, first, err := tour.Find(catalog, which)
	if err != nil {
		return Screen{}, err
	}
	return Screen{tour.New(lessons, first)}, nil
}

// PrintTour writes the text of the same lessons.
func PrintTour(w io.Writer, catalog games.Catalog, which string) error {
	lessons, only, err := tour.Find(catalog, which)
	for i, lesson := range lessons {
		if err == nil && (only < 0 || only == i) {
			_, err = fmt.Fprintf(w, "%d. %s (%s)\n%s\n\n", i+1, input.Printable(lesson.Title), input.Printable(lesson.Name), ansi.Wrap(input.Printable(lesson.Text), 78, ""))
		}
	}
	return err
}
