package store_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/mazeq/mazeq/store"
)

func ExampleStore_Results() {
	db, err := store.Open(os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()
	for result, err := range db.Results(context.Background(), store.Filter{Batch: "nightly", Status: store.Unsolvable}) {
		if err != nil {
			log.Print(err)
			return
		}
		fmt.Println(result.ID, result.Reason)
	}
}
