from fstkit.cli import main

main()
