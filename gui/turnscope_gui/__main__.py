from turnscope_gui.launcher import main

main()
