package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mazeq/mazeq/solver"
)

// A training loop can reward an answer for the moves that it gained, even if it
// did not win.
func ExampleSolver_Grade() {
	s, err := solver.New(solver.Rules{Wall: "#", Floor: ".", Start: "0", Exit: "1"})
	if err != nil {
		log.Fatal(err)
	}
	for _, answer := range []string{"Down, right, right, right.", "RRR"} {
		result, grade, err := s.Grade(context.Background(), "0..#\n...1", answer, solver.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s, and gained %d of %d moves\n", grade.Verdict, result.Steps-grade.Left, result.Steps)
		if !grade.Correct() {
			fmt.Println(grade.Note)
		}
	}
	// Output:
	// optimal, and gained 4 of 4 moves
	// illegal, and gained 2 of 4 moves
	// move 3, R, walks into wall # at row 1, column 4
}

// In this benchmark a move into a wall is only lost, and any route that wins is a success.
func ExampleGrading() {
	s, err := solver.New(solver.Rules{Wall: "#", Floor: ".", Start: "0", Exit: "1"})
	if err != nil {
		log.Fatal(err)
	}
	opts := solver.Options{Grading: solver.Grading{Bump: "stay", Accept: "longer,overshoot"}}
	_, grade, err := s.Grade(context.Background(), "0..#\n...1", "right 3, down 1, right 1", opts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(grade.Correct(), grade.Verdict, grade.Steps)
	// Output: true longer 5
}
