from corrobora.cli.main import main

main()
