cmake_minimum_required(VERSION 3.20)
project(Client LANGUAGES CXX)

find_package(ShaderOpt 0.1 REQUIRED COMPONENTS CXX)
add_executable(client Client.cpp)
target_link_libraries(client PRIVATE ShaderOpt::CXX)
