print("Solutions: 2")
raise ValueError
