from lexmill_cli.main import main

main()
