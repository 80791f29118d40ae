package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mazeq/mazeq/solver"
)

func Example() {
	rules, err := solver.Preset("classic")
	if err != nil {
		log.Fatal(err)
	}
	s, err := solver.New(rules)
	if err != nil {
		log.Fatal(err)
	}
	result, err := s.Solve(context.Background(), "0#A1\n.a.#", solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Steps, result.Route, result.KeyOrder)
	// Output: 5 DRRUR a
}

func ExampleRules() {
	s, err := solver.New(solver.Rules{Wall: "█", Floor: " ", Start: "@", Exit: ">", Keys: "k", ExitNeeds: "k"})
	if err != nil {
		log.Fatal(err)
	}
	result, err := s.Solve(context.Background(), "@ >█k", solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Code)
	fmt.Println(result.Reason)
	// Output:
	// key_unreachable
	// exit > at row 1, column 3 needs key k at row 1, column 5, which is walled off
}

func ExampleSolver_Prepare() {
	rules, _ := solver.Preset("classic")
	s, _ := solver.New(rules)
	puzzle := s.Prepare("a0A1")
	for _, answer := range []string{"LRRR", "RR", "LR"} {
		result, grade, _ := puzzle.Grade(context.Background(), answer, solver.Options{})
		fmt.Println(result.Steps, grade.Verdict, grade.Left)
	}
	// Output:
	// 4 optimal 0
	// 4 illegal 4
	// 4 unfinished 2
}
