package main

import "fmt"

func count(all, columns, left, right int) (solutions int) {
	if columns == all {
		return 1
	}
	for open := all &^ (columns | left | right); open != 0; open &= open - 1 {
		queen := open & -open
		solutions += count(all, columns|queen, (left|queen)<<1, (right|queen)>>1)
	}
	return
}

func main() {
	var n int
	fmt.Scan(&n)
	fmt.Println("Solutions:", count(1<<n-1, 0, 0, 0))
}
