package pacman

import "fmt"

func ExampleState_Next() {
	maze, _ := ParseMaze("corridor", "%%%%%\n%P..%\n%%%%%")
	s := maze.Start(0)
	fmt.Printf("%v\n", s.Legal(0))
	s, _ = s.Next(0, East)
	s, _ = s.Next(0, East)
	fmt.Println(s.Pacman(), s.Score(), s.Won())
	// Output:
	// [East Stop]
	// (3,1) 518 true
}
